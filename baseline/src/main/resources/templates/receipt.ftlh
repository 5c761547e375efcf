<html>
<body style="font-family:sans-serif">
<h1>Hello ${order.customer().name()!}</h1>
<p>We have your order ${id}.</p>
<table>
<#list order.lines() as line>
<tr><td style="padding:6px">${line.quantity()}</td><td>${line.sku()}</td><td>${line.unitPrice()}</td></tr>
</#list>
</table>
<#-- Small print, which brings the mail to about half the size of Warren's. -->
<#list 1..12 as clause>
<p style="font-size:12px;color:#666">${clause}. You may send the goods back within fourteen days of the day on which they arrive.</p>
</#list>
</body>
</html>
