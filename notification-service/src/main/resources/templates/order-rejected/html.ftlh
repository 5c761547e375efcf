<#import "/parts/html.ftlh" as layout>
<@layout.page title="We cannot fill your order" preview="Part of order ${order.number} is out of stock.">
<p>We are sorry: we do not have enough in stock to fill your order.</p>
<@layout.banner label="Status" value="Not accepted"/>
<table width="100%" cellpadding="6" cellspacing="0" style="border-collapse:collapse;font-size:15px">
<tr style="border-bottom:2px solid #26221d;font-size:13px;white-space:nowrap">
<th align="left" style="padding-left:0">Short in stock</th><th align="right">You ordered</th></tr>
<#list order.shortLines as line>
<tr valign="top" style="border-bottom:1px solid #e6e0d6">
<@layout.item line/>
<td align="right" nowrap>${line.quantity}</td></tr>
</#list>
</table>
<p>No part of the order has been set aside for you.</p>
</@layout.page>
