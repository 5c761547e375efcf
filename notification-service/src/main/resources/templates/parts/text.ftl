<#macro page>
Hello<#if order.customerName??> ${order.customerName}</#if>,

<#nested>

Questions? Write to ${shop.contact} and quote order ${order.number}.

${shop.name}
</#macro>
